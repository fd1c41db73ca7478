package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One search for a name through a scope, the modules that it uses, and its hosts. */
final class NameResolver {
  private static final String TYPE_PREFIX = SymbolTable.typeKey("");

  private record Visit(Scope scope, String name) {}

  private final boolean wantsType;
  private final String name;
  private final Set<Visit> visited = new HashSet<>();

  /** A generic gathers its specifics from every place that has one of this name. */
  private final List<Symbol.Specific> specifics = new ArrayList<>();

  private boolean uncertain;

  NameResolver(String key) {
    this.wantsType = key.startsWith(TYPE_PREFIX);
    this.name = wantsType ? key.substring(TYPE_PREFIX.length()) : key;
  }

  Symbol resolve(Scope start) {

    for (Scope scope = start;
        scope != null && !visited.contains(new Visit(scope, name));
        scope = host(scope)) {
      Symbol found = search(scope, name);
      if (found != null && specifics.isEmpty()) {
        return found;
      }
    }
    if (!specifics.isEmpty()) {
      return new Symbol.Generic(List.copyOf(specifics));
    }
    return uncertain ? Symbol.Other.UNKNOWN : Symbol.Other.UNDECLARED;
  }

  /** The interface body of this name in a module or one of its ancestors. */
  static Optional<Procedure> interfaceBody(Scope start, String name) {
    Set<Scope> seen = new HashSet<>();
    for (Scope scope = start; scope != null && seen.add(scope); scope = scope.host().orElse(null)) {
      for (Procedure procedure : scope.nested) {
        if (procedure.isInterface() && procedure.name().equals(name)) {
          return Optional.of(procedure);
        }
      }
    }
    return Optional.empty();
  }

  private @Nullable Scope host(Scope scope) {
    Scope host = scope.host().orElse(null);
    uncertain |= host == null && scope instanceof ModuleScope module && module.isSubmodule();
    return host;
  }

  private @Nullable Symbol search(Scope scope, String wanted) {
    if (!visited.add(new Visit(scope, wanted))) {
      return null;
    }
    SymbolTable table = scope.table();
    List<Symbol.Specific> generic = wantsType ? null : table.generics.get(wanted);
    Symbol own = table.symbols.get(wantsType ? SymbolTable.typeKey(wanted) : wanted);
    if (own == null && !wantsType && scope instanceof Procedure procedure) {
      own =
          procedure.declaringInterface().map(face -> face.table().symbols.get(wanted)).orElse(null);
    }
    if (generic != null) {
      specifics.addAll(generic);
    } else if (own != null) {
      return own;
    }
    uncertain |= scope.incomplete;
    for (Statement unreadable : table.unreadable) {
      uncertain |= Text.hasWord(unreadable.text(), wanted);
    }
    for (Spec.Use use : table.usesThatMayImport(wanted)) {
      Symbol found = imported(scope, use, wanted);
      if (found != null && specifics.isEmpty()) {
        return found;
      }
    }
    return null;
  }

  /**
   * What a module has once passed on is kept, or a long chain of modules would be walked for each.
   */
  private @Nullable Symbol searchModule(ModuleScope module, String wanted) {
    String key = wantsType ? SymbolTable.typeKey(wanted) : wanted;
    Symbol found = specifics.isEmpty() ? module.passedOn.get(key) : null;
    if (found == null) {
      found = search(module, wanted);
      if (found != null && specifics.isEmpty() && !module.table().symbols.containsKey(key)) {
        module.passedOn.put(key, found);
      }
    }
    return found;
  }

  private @Nullable Symbol imported(Scope scope, Spec.Use use, String wanted) {
    String remote = use.only() ? null : wanted;
    boolean named = false;
    for (Spec.Rename rename : use.renames()) {
      if (rename.local().equals(wanted)) {
        remote = rename.remote();
        named = true;
      } else if (!named && rename.remote().equals(wanted)) {
        remote = null;
      }
    }
    if (remote == null) {
      return null;
    }
    Optional<ModuleScope> module =
        KnownModules.intrinsic(use.module())
            .or(() -> scope.translation().linker().module(use.module(), scope.translation()));
    Symbol found = null;
    if (module.isPresent()) {
      found =
          named || module.get().table().exports(remote) ? searchModule(module.get(), remote) : null;
      uncertain |=
          found == null
              && scope.translation().linker().isAmbiguous(use.module(), scope.translation());
    } else if (!KnownModules.isLibrary(use.module())) {
      uncertain = true;
    }
    if (found == null
        && module.map(m -> KnownModules.intrinsic(m.name()).isPresent()).orElse(true)
        && KnownModules.provides(use.module(), remote)) {
      return Symbol.Other.LIBRARY;
    }
    return found == null && named && specifics.isEmpty() && !wantsType
        ? Symbol.Other.UNKNOWN
        : found;
  }
}
