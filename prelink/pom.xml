<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.acclint</groupId>
    <artifactId>acclint-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>acclint-prelink</artifactId>
  <description>A build step that turns lambdas and the methods of records into plain bytecode. It is not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.8</version>
    </dependency>
  </dependencies>
</project>
