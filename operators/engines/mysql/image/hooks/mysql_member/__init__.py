"""What runs in a MySQL member's pod. The operator shares `gtids`, `state` and `cold_start`, which do no I/O."""
