"""What runs inside Ceph's pods, and in the Jobs on its devices."""
