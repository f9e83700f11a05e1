import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other():
    graph = grimp.build_graph("satgram", cache_dir=None)
    modules = graph.find_children("satgram.scanning")
    imports = {name: graph.find_modules_directly_imported_by(name) & modules for name in modules}
    assert {*TopologicalSorter(imports).static_order()} == modules  # it raises on a cycle


def test_jobs_need_no_image_library():
    code = "import sys, satgram.jobs.job; print({'cv2', 'numpy', 'PIL'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
