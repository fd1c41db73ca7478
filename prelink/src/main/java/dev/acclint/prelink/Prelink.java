package dev.acclint.prelink;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Does at build time what Java otherwise does at the first use of each lambda and of each record's
 * `equals` and `hashCode`. That linking takes much of a short run, and Java's quick compiler makes
 * slow code of its result.
 */
public final class Prelink {
  private final Map<String, ClassNode> classes = new TreeMap<>();
  private final Set<String> changed = new TreeSet<>();

  private Prelink() {}

  /** Rewrites the classes under each named folder in place. A second run changes nothing. */
  public static void main(String[] folders) throws IOException {
    for (String folder : folders) {
      new Prelink().rewrite(Path.of(folder));
    }
  }

  private void rewrite(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        classes.put(type.name, type);
      }
    }
    List.copyOf(classes.values()).forEach(this::link);
    for (String name : changed) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      requireNonNull(classes.get(name)).accept(writer);
      Files.write(folder.resolve(name + ".class"), writer.toByteArray());
    }
  }

  private void link(ClassNode owner) {
    int lambdas = 0;
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (!(instruction instanceof InvokeDynamicInsnNode site)) {
          continue;
        }
        if (LambdaClass.fits(site)) {
          LambdaClass lambda = new LambdaClass(owner.name + "$Lambda" + ++lambdas, site);
          addToNest(lambda.generate(owner.version), owner);
          method.instructions.set(site, lambda.creation());
          changed.add(owner.name);
        } else if (RecordMethods.fits(site)) {
          RecordMethods.rewrite(method, site);
          changed.add(owner.name);
        }
      }
    }
  }

  /** A member of the nest may call the private method that holds the lambda's body. */
  private void addToNest(ClassNode lambda, ClassNode owner) {
    ClassNode host =
        owner.nestHostClass == null ? owner : requireNonNull(classes.get(owner.nestHostClass));
    lambda.visitNestHost(host.name);
    host.visitNestMember(lambda.name);
    classes.put(lambda.name, lambda);
    changed.addAll(List.of(lambda.name, host.name));
  }
}
