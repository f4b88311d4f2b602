"""What tests and benchmarks both use. What a machine lacks raises SkipTest, saying why."""
