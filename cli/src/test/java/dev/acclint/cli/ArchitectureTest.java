package dev.acclint.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.acclint");

  @Test
  void modulesDependInOneDirection() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("grammar")
        .definedBy("dev.acclint.grammar..")
        .layer("analyzer")
        .definedBy("dev.acclint.analyzer..")
        .layer("rules")
        .definedBy("dev.acclint.rules..")
        .layer("validate")
        .definedBy("dev.acclint.validate..")
        .layer("cli")
        .definedBy("dev.acclint.cli..")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("rules")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("validate")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("analyzer")
        .mayOnlyBeAccessedByLayers("rules", "validate", "cli")
        .whereLayer("grammar")
        .mayOnlyBeAccessedByLayers("analyzer")
        .check(CLASSES);
  }

  @Test
  void packagesAreFreeOfCycles() {
    slices().matching("dev.acclint.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /** An attribute is a property of a symbol, and no record of what was written. */
  @Test
  void nothingAfterTheIrSeesSyntax() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..ir..",
            "..dataflow..",
            "..memory..",
            "..values..",
            "..effects..",
            "..analyzer.data..",
            "..symbolic..",
            "..loops..",
            "..traffic..",
            "..speed..",
            "..validate.compile..",
            "..validate.tape..",
            "..validate.simulate..",
            "..validate.gpu..",
            "..validate.probes..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "dev\\.acclint\\.analyzer\\.(syntax\\.(?!Attribute$).*|model\\.(Node|Loop|Region|Body|AccDirective)(\\$.*)?)")
        .check(CLASSES);
  }

  /** Rules and reports word what the analyses find, so they alone may spell a level. */
  @Test
  void noAnalysisSeesOpenAccOrText() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..dataflow..",
            "..memory..",
            "..values..",
            "..effects..",
            "..analyzer.data..",
            "..symbolic..",
            "..loops..",
            "..traffic..",
            "..analyzer.speed..",
            "..validate.compile..",
            "..validate.simulate..",
            "..validate.gpu..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.acclint\\.analyzer\\.(acc\\..*|source\\.Statement)")
        .check(CLASSES);
  }

  @Test
  void onlyTheParserSeesAntlr() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.acclint.grammar..", "dev.acclint.analyzer.parse..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(CLASSES);
  }

  @Test
  void rulesDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage("dev.acclint.rules..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.io\\..*|java\\.nio\\.file\\.Files|java\\.lang\\.System")
        .check(CLASSES);
  }

  @Test
  void onlyTheChildProcessOfValidateSeesJCuda() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.acclint.validate.device..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jcuda..")
        .check(CLASSES);
  }
}
