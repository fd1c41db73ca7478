package dev.acclint.analyzer.project;

import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Memo;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The outlines of all files, turned round: from a name to the files that matter for it. */
final class NameIndex {
  private final Map<Path, Outline> outlines;
  private final Map<String, List<Path>> modules = new HashMap<>();
  private final Map<String, List<Path>> definitions = new HashMap<>();
  private final Map<String, List<Path>> routines = new HashMap<>();
  private final Map<String, List<Path>> includers = new HashMap<>();
  private final Map<String, Set<String>> aliases = new HashMap<>();
  private final Lazy<NameSet> deviceCalls;
  private final Memo<String, Boolean> reachable = new Memo<>();

  NameIndex(Map<Path, Outline> outlines) {
    this.outlines = outlines;
    outlines.forEach(
        (file, outline) -> {
          add(modules, outline.modules(), file);
          add(definitions, outline.definitions(), file);
          add(routines, outline.routines(), file);
          add(includers, outline.includes(), file);
          outline
              .aliases()
              .forEach(
                  (name, others) ->
                      aliases.computeIfAbsent(name, key -> new HashSet<>()).addAll(others));
        });
    this.deviceCalls = new Lazy<>(this::reachedFromDevice);
  }

  List<Path> definingModule(String name) {
    return modules.getOrDefault(name, List.of());
  }

  List<Path> definingProcedure(String name) {
    return definitions.getOrDefault(name, List.of());
  }

  List<Path> including(Path file) {
    return includers.getOrDefault(file.toString(), List.of());
  }

  List<Path> declaringRoutine(String name) {
    return namesOf(name).stream()
        .flatMap(alias -> routines.getOrDefault(alias, List.of()).stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** For each file, the names of its procedures that may call this name. */
  Map<Path, Set<String>> calling(String name) {
    Set<String> names = namesOf(name);
    Map<Path, Set<String>> callers = new LinkedHashMap<>();
    outlines.forEach(
        (file, outline) -> {
          if (outline.allCalls().mayContainAny(names)) {
            callers.put(
                file,
                outline.calls().entrySet().stream()
                    .filter(e -> e.getValue().mayContainAny(names))
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet()));
          }
        });
    return callers;
  }

  boolean mayRunOnDevice(String name) {
    return reachable.get(
        name, key -> routines.containsKey(key) || deviceCalls.get().mayContainAny(namesOf(key)));
  }

  /** The name and all that can stand for it. */
  private Set<String> namesOf(String name) {
    if (!aliases.containsKey(name)) {
      return Set.of(name);
    }
    Set<String> names = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(name));
    while (!pending.isEmpty()) {
      String next = pending.pop();
      if (names.add(next)) {
        pending.addAll(aliases.getOrDefault(next, Set.of()));
      }
    }
    return names;
  }

  private NameSet reachedFromDevice() {
    NameSet.Builder builder = new NameSet.Builder();
    List<Map.Entry<String, NameSet>> pending = new ArrayList<>();
    for (Outline outline : outlines.values()) {
      builder.addAll(outline.deviceCalls());
      pending.addAll(outline.calls().entrySet());
    }
    while (true) {
      NameSet reached = builder.build();
      List<Map.Entry<String, NameSet>> rest = new ArrayList<>();
      for (Map.Entry<String, NameSet> procedure : pending) {
        if (routines.containsKey(procedure.getKey())
            || reached.mayContainAny(namesOf(procedure.getKey()))) {
          builder.addAll(procedure.getValue());
        } else {
          rest.add(procedure);
        }
      }
      if (rest.size() == pending.size()) {
        return reached;
      }
      pending = rest;
    }
  }

  private static void add(Map<String, List<Path>> index, Set<String> names, Path file) {
    for (String name : names) {
      index.computeIfAbsent(name, key -> new ArrayList<>(1)).add(file);
    }
  }
}
