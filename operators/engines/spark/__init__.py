"""Spark: a standalone master and its workers, which run each SparkJob once."""

from operators.engines.spark.engine import SparkEngine

ENGINE = SparkEngine()
