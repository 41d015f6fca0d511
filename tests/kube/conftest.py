from tests.kube.harness import kube, proxy

__all__ = ["kube", "proxy"]
