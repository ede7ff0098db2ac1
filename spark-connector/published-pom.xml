<?xml version="1.0" encoding="UTF-8"?>
<!-- The jar bundles all that it needs but Spark, so this has no parent and no other dependency. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.twiddle</groupId>
  <artifactId>twiddle-spark-${spark.line}_${scala.line}</artifactId>
  <version>${project.version}</version>
  <name>Twiddle</name>
  <description>FFT and NTT for Apache Spark, on each executor's OpenCL device</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.line}</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
