from platform_cli.main import app

app(prog_name="moorage")
