package dev.acclint.prelink;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that `LambdaMetafactory` would make for one lambda or method reference. */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String FACTORY = "create$";
  private static final String SHARED = "SHARED";

  private final Type self;
  private final InvokeDynamicInsnNode site;
  private final Type[] captured;
  private final Method constructor;
  private final ClassNode type = new ClassNode();

  LambdaClass(String name, InvokeDynamicInsnNode site) {
    this.self = Type.getObjectType(name);
    this.site = site;
    this.captured = Type.getArgumentTypes(site.desc);
    this.constructor = new Method("<init>", Type.VOID_TYPE, captured);
  }

  /** Serializable lambdas and those with marker interfaces use another factory, and are left. */
  static boolean fits(InvokeDynamicInsnNode site) {
    return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        && site.bsm.getName().equals("metafactory");
  }

  /** The instruction that takes the site's place, with the same effect on the stack. */
  MethodInsnNode creation() {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, self.getInternalName(), FACTORY, site.desc);
  }

  ClassNode generate(int version) {
    type.visit(
        version,
        Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        new String[] {Type.getReturnType(site.desc).getInternalName()});
    addConstructor();
    addFactory();
    addForwarder();
    return type;
  }

  private void addConstructor() {
    GeneratorAdapter code = method(Opcodes.ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init> ()"));
    for (int i = 0; i < captured.length; i++) {
      addField(0, field(i), captured[i]);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, field(i), captured[i]);
    }
    code.returnValue();
  }

  private void addFactory() {
    GeneratorAdapter code = method(Opcodes.ACC_STATIC, new Method(FACTORY, site.desc));
    if (captured.length > 0) {
      construct(code);
    } else {
      addField(Opcodes.ACC_STATIC, SHARED, self);
      GeneratorAdapter initializer =
          method(Opcodes.ACC_STATIC, Method.getMethod("void <clinit> ()"));
      construct(initializer);
      initializer.putStatic(self, SHARED, self);
      initializer.returnValue();
      code.getStatic(self, SHARED, self);
    }
    code.returnValue();
  }

  private void construct(GeneratorAdapter code) {
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
  }

  private void addForwarder() {
    Type erased = (Type) site.bsmArgs[0];
    Handle target = (Handle) site.bsmArgs[1];
    Type exact = (Type) site.bsmArgs[2];
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    boolean isStatic = target.getTag() == Opcodes.H_INVOKESTATIC;
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    GeneratorAdapter code =
        method(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    } else if (!isStatic) {
      parameters.add(0, owner);
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, field(i), captured[i]);
    }
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], exact.getArgumentTypes()[i]);
      convert(code, exact.getArgumentTypes()[i], parameters.get(captured.length + i));
    }
    int onInstance = target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
    code.visitMethodInsn(
        constructs ? Opcodes.INVOKESPECIAL : isStatic ? Opcodes.INVOKESTATIC : onInstance,
        target.getOwner(),
        target.getName(),
        target.getDesc(),
        target.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      Type result = constructs ? owner : Type.getReturnType(target.getDesc());
      convert(code, result, erased.getReturnType());
    }
    code.returnValue();
  }

  /** Casts, widens, boxes or unboxes the value on the stack. */
  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (from.equals(to)) {
      return;
    }
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to)) {
      Type held = from.equals(Type.getType(Character.class)) ? Type.CHAR_TYPE : to;
      code.unbox(held);
      code.cast(held, to);
    } else {
      code.checkCast(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private void addField(int access, String name, Type held) {
    type.visitField(
        access | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, name, held.getDescriptor(), null, null);
  }

  private GeneratorAdapter method(int access, Method signature) {
    return new GeneratorAdapter(access, signature, null, null, type);
  }

  private static String field(int index) {
    return "captured" + index;
  }
}
