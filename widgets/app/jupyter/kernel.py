"""The only kernel on offer is the Python that runs the command, since that is where the games are installed."""

import sys

import zmq
from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from widgets.app.jupyter.stripping import KERNELSPEC

# ipykernel's own word for what it can do. Given keys that it can't use, a kernel starts and never answers.
CIPHERS = get_kernel_dict()["metadata"].get("supported_encryption", [])
# A kernel that could encrypt, and is not asked to, prints an alarming warning as it starts.
ENCRYPTION = "auto" if "curve" in CIPHERS and zmq.has("curve") else "disabled"
# Under -P, IPython 9.7 and later leave the notebook's folder off the path. It comes last, and so hides nothing.
FIND_MODULES_BESIDE = "--IPKernelApp.code_to_run=__import__('sys').path.append('')"


class ThisPython(KernelSpecManager):
    def find_kernel_specs(self) -> dict[str, str]:
        return {KERNELSPEC["name"]: RESOURCES}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            # -P: a file beside the notebook must not stand in for the kernel's own modules.
            argv=[sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}", FIND_MODULES_BESIDE],
            display_name=KERNELSPEC["display_name"],
            language=KERNELSPEC["language"],
            resource_dir=RESOURCES,
            # Our server saves a widget as its picture, so widgets need no stand-in (widgets/surface/stand_in.py).
            env={"TABLETOP_LAB_SAVES_PICTURES": "1"},
            metadata={"supported_encryption": CIPHERS},
        )
