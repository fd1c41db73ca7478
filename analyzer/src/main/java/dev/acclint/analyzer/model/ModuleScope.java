package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Header;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A module, a submodule or a block data unit. */
public final class ModuleScope extends Scope {
  /** The symbols that it has been found to import. */
  final Map<String, Symbol> passedOn = new ConcurrentHashMap<>(2);

  private final Header header;

  ModuleScope(Translation translation, Statement head, Header header) {
    super(translation, null, head);
    this.header = header;
  }

  @Override
  public String name() {
    if (header instanceof Header.Submodule submodule) {
      return submodule.ancestor() + ":" + submodule.name();
    }
    return header instanceof Header.Module module ? module.name() : "block data";
  }

  public boolean isSubmodule() {
    return header instanceof Header.Submodule;
  }

  @Override
  public Optional<Scope> host() {
    if (!(header instanceof Header.Submodule submodule)) {
      return Optional.empty();
    }
    String parent =
        submodule.ancestor() + (submodule.parent() == null ? "" : ":" + submodule.parent());
    return translation().linker().module(parent, translation()).map(Scope.class::cast);
  }

  @Override
  public List<Variable> commonBlock(String block) {
    return variables().stream()
        .filter(v -> v.commonBlock().filter(block::equals).isPresent())
        .toList();
  }
}
