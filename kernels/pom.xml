<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.twiddle</groupId>
    <artifactId>twiddle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twiddle-kernels</artifactId>
  <description>The OpenCL backend: the kernel generator and the runtime</description>

  <properties>
    <!-- The reference transforms need the optimising compiler. -->
    <test.options/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.twiddle</groupId>
      <artifactId>twiddle-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
      <version>2.0.6</version>
    </dependency>
    <dependency>
      <groupId>dev.twiddle</groupId>
      <artifactId>twiddle-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- POCL compiles one kernel at a time in each process. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
