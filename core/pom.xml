<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twiddle</groupId>
    <artifactId>twiddle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twiddle-core</artifactId>
  <description>What to compute: rings, graphs, plans, batches and the JVM backend</description>

  <properties>
    <!-- The reference transforms need the optimising compiler. -->
    <test.options/>
  </properties>

  <dependencies>
    <!-- Hadoop puts this JNA ahead of ours, so this module and the kernels are compiled and tested
         against it. The connector chooses the newer one that the jar carries. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.2.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>share-reference-transforms</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>dev/twiddle/testing/**</include>
                <include>META-INF/services/*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
