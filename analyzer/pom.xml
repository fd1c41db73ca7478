<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.acclint</groupId>
    <artifactId>acclint-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>acclint-analyzer</artifactId>
  <description>Turns source text into a program model that answers questions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.acclint</groupId>
      <artifactId>acclint-grammar</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
