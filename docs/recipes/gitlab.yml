# Set ACCLINT_URL to the git URL of acclint.
acclint:
  image: maven:3-eclipse-temurin-17
  script:
    - git clone --depth 1 "$ACCLINT_URL" /tmp/acclint
    - /tmp/acclint/bin/acclint check --output-format gitlab --output-file gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
