import asyncio
import threading

from anyio import to_thread

from widgets.app.jupyter.server import end_tasks


def test_a_request_under_way_leaves_no_thread_to_keep_python_from_exiting():
    loop, workers = asyncio.new_event_loop(), []

    async def request():
        workers.append(await to_thread.run_sync(threading.current_thread))
        loop.stop()
        await asyncio.Event().wait()

    task = loop.create_task(request())
    loop.run_forever()
    [worker] = workers
    assert worker.is_alive()
    end_tasks(loop)
    worker.join(30)
    loop.close()
    assert task.cancelled() and not worker.is_alive()
