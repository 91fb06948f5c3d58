import pytest

from tickwork.render.gpu import check, device


@pytest.fixture
def hardware(opengl, monkeypatch):
    monkeypatch.setattr(opengl, "name", "AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6)")
    return opengl


def test_hardware_that_draws_rightly_passes(hardware):
    assert check.why_unusable(hardware) is None


@pytest.mark.parametrize(
    "name",
    [
        "llvmpipe (LLVM 15.0.6, 256 bits)",
        "Apple Software Renderer",
        "D3D12 (Microsoft Basic Render Driver)",
        "GDI Generic",
    ],
)
def test_a_software_driver_passes_only_if_allowed(opengl, monkeypatch, name):
    monkeypatch.setattr(opengl, "name", name)
    assert name in check.why_unusable(opengl)
    assert check.why_unusable(opengl, allow_software=True) is None


def test_an_old_driver_is_turned_down(hardware, monkeypatch):
    monkeypatch.setattr(hardware.context, "version_code", 310)
    assert "old" in check.why_unusable(hardware)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [(".bgra", ".rgba", "wrong pixels"), ("* _tint.a;", ";", "wrong pixels"), (";", ",", "failed")],
)
def test_a_faulty_driver_is_turned_down_in_one_line(hardware, monkeypatch, right, wrong, cause):
    read = device.shader_file
    monkeypatch.setattr(device, "shader_file", lambda name: read(name).replace(right, wrong))
    monkeypatch.setattr(hardware, "_programs", {})
    reason = check.why_unusable(hardware)
    assert cause in reason
    assert "\n" not in reason
