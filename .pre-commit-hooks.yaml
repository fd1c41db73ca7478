# One process for all files: acclint uses every core itself, and reads the project once.
- id: acclint
  name: acclint
  description: Check Fortran with OpenACC. Builds itself on first use, with JDK 17 or newer and Maven.
  language: script
  entry: bin/acclint check
  files: &fortran (?i)\.(f|for|ftn|f77|f90|f95|f03|f08|f18|fpp|fypp|cuf|h|inc|fh|h90|i90|fi)$
  require_serial: true
- id: acclint-system
  name: acclint
  description: Check Fortran with OpenACC, with the acclint on the path.
  language: system
  entry: acclint check
  files: *fortran
  require_serial: true
