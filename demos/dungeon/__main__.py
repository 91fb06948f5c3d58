from . import build

build().run()
