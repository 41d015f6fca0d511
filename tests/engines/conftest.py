import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Keeps each engine's scenarios together, in the order of their file, so that one cluster serves them all.

    pytest groups by the position of a parameter, which differs between scenarios that apply to different engines.
    """
    yield
    for file in {item.path for item in items if _engine(item)}:
        places = [place for place, item in enumerate(items) if item.path == file and _engine(item)]
        ordered = sorted((items[place] for place in places), key=lambda item: (_engine(item), item.location[1]))
        for place, item in zip(places, ordered, strict=True):
            items[place] = item


def _engine(item):
    if item.path.parent.name == "engines" and hasattr(item, "callspec"):
        return item.callspec.params.get("created") or item.callspec.params.get("cluster")
    return None
