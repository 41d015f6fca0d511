"""The resources that Moorage keeps in Kubernetes, as typed models. Nothing here does I/O."""
