import socket
import subprocess

import httpx

from tests.support.waiting import eventually

SERVE = "hostname >/dev/shm/index.html; httpd -f -p 8000 -h /dev/shm"


def test_a_pod_is_reached_by_address_name_service_and_node_port(sandbox, nodes, pods):
    ports = [{"port": 8000}]
    pods.apply("Service", "members", {"clusterIP": "None", "selector": {"name": "server"}, "ports": ports})
    pods.apply("Service", "web", {"type": "NodePort", "selector": {"name": "server"}, "ports": ports})
    pods.create("server", SERVE, node=nodes[0])
    pods.create("client", node=nodes[-1])
    inner = [
        f"{pods.ready('server')['status']['podIP']}:8000",
        f"server.members.{pods.namespace}.svc.cluster.local:8000",
        f"web.{pods.namespace}:8000",
    ]
    other_node = pods.ready("client")["status"]["hostIP"]
    node_port = pods.get("service", "web")["spec"]["ports"][0]["nodePort"]

    for address in (*inner, f"{other_node}:{node_port}"):
        answer = eventually(lambda url=f"http://{address}": httpx.get(url, timeout=2), ignoring=httpx.TransportError)
        assert answer.text == "server\n"
    service = socket.gethostbyname(f"web.{pods.namespace}")
    assert service in pods.shell("client", f"nslookup -type=a web.{pods.namespace}.svc.cluster.local")
    assert pods.shell("client", f"wget -q -O- http://{service}:8000") == "server\n"


def test_no_route_leads_out(nodes):
    routes = subprocess.check_output(["ip", "route"], text=True).splitlines()

    assert {route.split()[0] for route in routes} == {
        "172.30.0.0/24",
        "10.96.0.0/16",
        *(f"10.244.{number}.0/24" for number in range(1, len(nodes) + 1)),
    }


def test_each_node_is_in_a_zone_of_its_own(sandbox, nodes):
    zones = {node["metadata"]["labels"]["topology.kubernetes.io/zone"] for node in sandbox.get("nodes")["items"]}

    assert len(zones) == min(len(nodes), 3)
