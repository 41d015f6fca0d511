import pytest
from playwright.sync_api import expect


@pytest.fixture
def files(console, admin, project):
    """The address of a cluster's files, with its editor open. It is paused, since saving needs no member."""
    cluster = f"/projects/{project}/clusters/edited"
    admin.put(cluster, json={"kind": "RedisCluster", "spec": {"paused": True}}).raise_for_status()
    console.sign_in(f"{cluster}/config")
    expect(console.editor).to_be_visible()
    return f"{cluster}/files"


def test_an_edit_changes_no_byte_but_its_own(console, admin, files):
    page = console.page
    for name, encoding, text, typed in [
        ("windows.conf", "utf-8", "\ufeff# 内存\r\n\ta 1 \r\nb 2", "\r\nc 3"),
        ("mixed.conf", "utf-8", "a 1\r\nb 2\nc 3\nd 4", "0"),
        ("gbk.conf", "gbk", "# 内存上限\r\na 1\r\n", "# 连接"),
    ]:
        upload = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
        page.locator("input[type=file]").set_input_files(upload)
        console.dialog.get_by_label(f"Path of {name}").fill(f"extra/{name}")
        console.confirm("Save")
        expect(console.panel(f"extra/{name}")).to_contain_text("a 1")
        console.append(typed.replace("\r", ""))
        console.save()
        assert admin.get(f"{files}/extra/{name}").content == (text + typed).encode(encoding)

    expect(console.editor).to_contain_text("内存上限")
    console.append("🚢")
    console.button("Save").click()
    expect(page.get_by_role("list", name="Warnings and errors")).to_contain_text("cannot be written in GBK")
    console.picture("gbk")
    with page.expect_download() as download:
        console.button("Download").click()
    assert download.value.path().read_bytes() == admin.get(f"{files}/extra/gbk.conf").content
    assert download.value.path().read_bytes() == "# 内存上限\r\na 1\r\n# 连接".encode("gbk")


def test_findings_name_their_lines_and_a_concurrent_save_is_never_overwritten_unseen(console, admin, files):
    page = console.page
    findings = page.get_by_role("list", name="Warnings and errors")
    admin.put(f"{files}/redis.conf", content="timeout 1\n").raise_for_status()
    expect(console.editor).to_have_text("timeout 1")

    with console.expecting("422"):
        console.append("# @@{no.such}")
        expect(findings).to_contain_text("Line 2")
        expect(findings).to_contain_text("no.such")
        page.keyboard.press("Shift+Home")
        page.keyboard.type("port 7000")
        expect(findings).to_contain_text("port is set by Moorage")

    admin.put(f"{files}/redis.conf", content="timeout 2\n", params={"note": "Theirs"}).raise_for_status()
    expect(page.get_by_text("saved version 2 while you were editing")).to_be_visible()
    expect(console.button("Save")).to_be_disabled()
    console.button("Compare").click()
    expect(console.dialog).to_contain_text("timeout 2")
    console.picture("conflict")
    console.confirm("Keep my edit")
    console.save()
    assert admin.get(f"{files}/redis.conf").content == b"timeout 1\nport 7000"

    page.get_by_text("Versions", exact=True).click()
    console.row("Theirs").get_by_role("button", name="Restore").click()
    console.button("Save").click()
    expect(console.row("Restores version 2")).to_be_visible()
    console.picture("versions")
    assert admin.get(f"{files}/redis.conf").content == b"timeout 2\n"


def test_a_deleted_file_can_be_added_again(console, admin, files):
    admin.put(f"{files}/notes.txt", content="old").raise_for_status()
    console.panel("Files").get_by_role("button", name="notes.txt").click()
    console.button("Delete the file").click()
    console.confirm("Delete")
    expect(console.panel("Files")).not_to_contain_text("notes.txt")

    console.button("Add a file").click()
    with console.expecting("422"):
        console.dialog.get_by_label("Path").fill("../notes.txt")
        console.page.keyboard.press("Enter")
        expect(console.dialog).to_contain_text("must be relative")
    console.dialog.get_by_label("Path").fill("notes.txt")
    console.confirm("Add")
    expect(console.panel("notes.txt")).to_be_visible()
    console.append("new")
    with console.expecting("412"):
        console.save()
    assert admin.get(f"{files}/notes.txt").content == b"new"
