<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twiddle</groupId>
    <artifactId>twiddle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twiddle-spark</artifactId>
  <description>Twiddle's functions and operators for Spark, as the one jar that users deploy</description>

  <properties>
    <!-- Small, so that an operator or aggregate that hoards rows fails its test. -->
    <test.heap>1g</test.heap>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.twiddle</groupId>
      <artifactId>twiddle-kernels</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.line}</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twiddle</groupId>
      <artifactId>twiddle-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>com.holdenkarau</groupId>
      <artifactId>spark-testing-base_${scala.line}</artifactId>
      <version>${spark-testing-base.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>${twiddle.jar}</finalName>
    <!-- Classes built for one line of Spark do not link against the other. -->
    <outputDirectory>target/spark-${spark.line}/classes</outputDirectory>
    <testOutputDirectory>target/spark-${spark.line}/test-classes</testOutputDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Most of the time goes to starting Spark and compiling kernels, each on one core. -->
          <forkCount>2</forkCount>
          <!-- A local-cluster master starts its executors from here. -->
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>${scala.line}</SPARK_SCALA_VERSION>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- Spark ships an older JTransforms, whose thread settings are global. JOCL and JNA
                   stay where they are, because JNI finds classes by name. -->
              <relocations>
                <relocation>
                  <pattern>org.jtransforms</pattern>
                  <shadedPattern>dev.twiddle.internal.shaded.jtransforms</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.visnow.jlargearrays</pattern>
                  <shadedPattern>dev.twiddle.internal.shaded.jlargearrays</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.math3</pattern>
                  <shadedPattern>dev.twiddle.internal.shaded.math3</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
