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
    <!-- The reference transforms need the optimising compiler. The other modules test plain loops. -->
    <test.options>--add-modules=jdk.incubator.vector</test.options>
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
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- Apart from the rest, since an incubating module always draws a warning. -->
          <execution>
            <id>compile-vector-loops</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/vector/java</compileSourceRoots>
              <showWarnings>false</showWarnings>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>share-reference-transforms</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- The other modules need this jar to exist even when no test is compiled. -->
              <skip>false</skip>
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
