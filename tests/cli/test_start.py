import subprocess
import sys


def test_help_imports_no_numerical_library():
    command = [sys.executable, "-X", "importtime", "-m", "propagene", "predict", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "click" in imported
    assert not {"numpy", "pandas", "scipy"} & imported
