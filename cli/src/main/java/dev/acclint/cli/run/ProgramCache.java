package dev.acclint.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.acclint.analyzer.project.Digest;
import dev.acclint.analyzer.project.Project;
import dev.acclint.cli.io.Output;
import dev.acclint.rules.Rule;
import dev.acclint.rules.lint.ProgramFindings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps what following a whole program gave, by a digest of all that it depends on. So the state
 * before a change is usually known from the last commit. A store that is damaged or cannot be
 * written only costs time.
 */
final class ProgramCache {
  private static final int STATES_KEPT = 16;

  private ProgramCache() {}

  static ProgramFindings get(Job job, Project project, Supplier<ProgramFindings> analysis) {
    Optional<Path> folder = Caches.folderFor(job.workspace());
    if (folder.isEmpty()) {
      return analysis.get();
    }
    String inputs =
        Caches.build()
            + project.codeDigest()
            + job.settings().rules().stream().map(Rule::name).toList()
            + job.settings().target().managedMemory()
            + new TreeMap<>(job.settings().target().library().added());
    String prefix = Long.toHexString(Digest.of(job.workspace().root().toString())) + "-";
    Path store = folder.get().resolve(prefix + Long.toHexString(Digest.of(inputs)));
    Gson gson = gson();
    try {
      String stored = Files.readString(store);
      String json = stored.substring(stored.indexOf('\n') + 1);
      if (stored.equals(sealed(json))) {
        return requireNonNull(gson.fromJson(json, ProgramFindings.class));
      }
    } catch (IOException unusable) {
      // It is found anew.
    }
    ProgramFindings found = analysis.get();
    try {
      Output.replace(store, sealed(gson.toJson(found)).getBytes(UTF_8));
      keepLatest(folder.get(), prefix);
    } catch (IOException unwritable) {
      // The next run finds it again.
    }
    return found;
  }

  private static String sealed(String json) {
    return Digest.of(json) + "\n" + json;
  }

  private static void keepLatest(Path folder, String prefix) throws IOException {
    try (Stream<Path> stores = Files.list(folder)) {
      stores
          .map(Path::toFile)
          .filter(file -> file.getName().startsWith(prefix))
          .sorted(Comparator.comparingLong(File::lastModified).reversed())
          .skip(STATES_KEPT)
          .forEach(File::delete);
    }
  }

  /** The only optional part that such a finding can have is the reason that allows it. */
  private static Gson gson() {
    JsonSerializer<Optional<?>> optional =
        (value, type, context) -> context.serialize(value.stream().toList());
    JsonDeserializer<Optional<String>> reason =
        (json, type, context) ->
            json.getAsJsonArray().asList().stream().map(JsonElement::getAsString).findFirst();
    JsonSerializer<Path> path = (value, type, context) -> new JsonPrimitive(value.toString());
    JsonDeserializer<Path> named = (json, type, context) -> Path.of(json.getAsString());
    return new GsonBuilder()
        .registerTypeHierarchyAdapter(Optional.class, optional)
        .registerTypeHierarchyAdapter(Optional.class, reason)
        .registerTypeHierarchyAdapter(Path.class, path)
        .registerTypeHierarchyAdapter(Path.class, named)
        .create();
  }
}
