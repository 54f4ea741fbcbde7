"""The only kernel on offer is the Python that runs the command, since that is where the games are installed."""

import sys

import zmq
from ipykernel.kernelspec import RESOURCES
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from widgets.app.stripping import KERNELSPEC

# Without encryption, each kernel prints an alarming warning as it starts.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


class ThisPython(KernelSpecManager):
    def find_kernel_specs(self) -> dict[str, str]:
        return {KERNELSPEC["name"]: RESOURCES}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            # -P: a file beside the notebook must not stand in for the kernel's own modules.
            argv=[sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
            display_name=KERNELSPEC["display_name"],
            language=KERNELSPEC["language"],
            resource_dir=RESOURCES,
            metadata={"supported_encryption": ["curve"]},
        )
