import subprocess
import sys


def test_importing_the_library_loads_nothing_heavy():
    script = (
        "import sys, clustering.space, clustering.metrics, clustering.faces.recognisers;"
        "print({'cv2', 'onnxruntime', 'onnx', 'scipy', 'django', 'celery'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
