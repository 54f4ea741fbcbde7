"""The scheduler, driven by plain calls, by a thread and by an event loop."""

import asyncio
import threading
from concurrent.futures import Future
from contextvars import ContextVar

import pytest

from widgets import host
from widgets.scheduler import EventLoopScheduler, Scheduler, ThreadScheduler, current_task

EVERY_KIND = pytest.mark.parametrize("kind", [Scheduler, ThreadScheduler, EventLoopScheduler])


def spelling(word, heard):
    for letter in word:
        heard.append(letter)
        yield 0
    return word


def endless(closed):
    try:
        while True:
            yield
    finally:
        closed.append(True)


def scheduler_threads():
    return [thread for thread in threading.enumerate() if thread.name == "tabletop-scheduler"]


@EVERY_KIND
def test_a_task_gives_its_result_to_done_and_to_wait(kind):
    results = []
    task = kind().start(spelling("abc", []), done=results.append)
    assert task.wait(10) == "abc"
    assert results == ["abc"]
    assert not task.running


@EVERY_KIND
def test_tasks_run_where_no_thread_can_start(kind, no_threads):
    scheduler = kind()

    def work():
        call = scheduler.in_thread(lambda: 6 * 7)
        yield call
        return call.result()

    assert scheduler.start(work()).wait(10) == 42


def test_tasks_take_turns_and_nothing_runs_before_a_step():
    scheduler, heard = Scheduler(), []
    for word in ("abc", "12", "x"):
        scheduler.start(spelling(word, heard))
    assert heard == []
    while scheduler.step() is not None:
        pass
    assert "".join(heard) == "a1xb2c"


def test_a_task_that_never_sleeps_lets_the_others_in():
    scheduler = Scheduler()
    scheduler.start(endless([]))
    assert scheduler.start(spelling("abc", [])).wait(10) == "abc"


def test_a_sleeping_task_is_not_run_early_and_step_says_how_long_it_sleeps():
    def work():
        yield 1000
        raise AssertionError

    scheduler = Scheduler()
    task = scheduler.start(work())
    scheduler.step()
    assert 900 < scheduler.step() <= 1000
    with pytest.raises(TimeoutError):
        task.wait(0)
    task.cancel()
    assert scheduler.step() is None


def test_a_task_sleeps_until_its_future_is_done_and_then_the_host_is_woken():
    future, woken = Future(), []

    def work():
        yield future
        return future.result()

    scheduler = Scheduler(wake=lambda: woken.append(True))
    task = scheduler.start(work())
    assert scheduler.step() is None
    assert len(woken) == 1
    future.set_result("late")
    assert len(woken) == 2
    assert task.wait(10) == "late"


@EVERY_KIND
def test_cancelling_closes_the_work_and_done_is_not_called(kind):
    scheduler, closed, results = kind(), [], []
    task = scheduler.start(endless(closed), done=results.append)
    scheduler.start(spelling("ab", [])).wait(10)
    task.cancel()
    assert not task.running
    assert task.wait(10) is None
    assert (closed, results) == ([True], [])


def test_a_task_may_cancel_itself():
    def work():
        current_task().cancel()
        yield 1000
        raise AssertionError

    assert Scheduler().start(work()).wait(10) is None


def test_cancel_all_leaves_nothing_to_do():
    scheduler, closed = Scheduler(slice_seconds=0), []
    tasks = [scheduler.start(endless(closed)) for _ in range(2)]
    scheduler.step()
    scheduler.step()
    scheduler.cancel_all()
    assert closed == [True, True]
    assert not any(task.running for task in tasks)
    assert scheduler.step() is None


@EVERY_KIND
@pytest.mark.parametrize("error", [ValueError, SystemExit])
def test_an_error_is_logged_and_raised_by_wait_and_the_others_go_on(kind, error, caplog):
    def work():
        yield
        raise error("broken")

    scheduler = kind()
    broken = scheduler.start(work())
    assert scheduler.start(spelling("abc", [])).wait(10) == "abc"
    with pytest.raises(error, match="broken"):
        broken.wait(10)
    assert "broken" in caplog.text


@EVERY_KIND
def test_a_task_may_wait_for_another(kind):
    scheduler = kind()

    def work():
        yield
        return scheduler.start(spelling("abc", [])).wait(10)

    assert scheduler.start(work()).wait(10) == "abc"


@EVERY_KIND
def test_a_task_keeps_the_host_and_variables_with_which_it_was_started(kind, tmp_path):
    name = ContextVar("name")

    def work():
        yield 0
        return host.current().home, name.get()

    scheduler, tasks = kind(), []
    for student in ("Ana", "Ben"):
        name.set(student)
        with host.using(host.Host(scheduler, tmp_path / student)):
            tasks.append(host.current().scheduler.start(work()))
    assert [task.wait(10) for task in tasks] == [(tmp_path / "Ana", "Ana"), (tmp_path / "Ben", "Ben")]
    assert host.current().scheduler is not scheduler


def test_the_thread_works_while_its_caller_is_blocked_and_ends_with_the_work():
    before, finished = scheduler_threads(), threading.Event()
    scheduler = ThreadScheduler()
    task = scheduler.start(endless([]))
    [thread] = set(scheduler_threads()) - set(before)
    scheduler.start(spelling("abc", []), done=lambda _: finished.set())
    assert finished.wait(10)
    task.cancel()
    thread.join(10)
    assert not thread.is_alive()


@EVERY_KIND
def test_a_blocking_call_holds_up_no_other_task(kind):
    scheduler, released = kind(), threading.Event()

    def work():
        call = scheduler.in_thread(lambda: released.wait(10))
        yield call
        return call.result()

    blocked = scheduler.start(work())
    scheduler.start(spelling("abc", []), done=lambda _: released.set())
    assert blocked.wait(10) is True


def test_an_event_loop_handles_a_request_of_several_steps_between_two_slices(no_threads):
    heard = []

    async def main():
        task = EventLoopScheduler().start(spelling("abc", heard))
        while not heard:
            await asyncio.sleep(0)
        for _ in range(4):
            await asyncio.sleep(0)
        heard.append("!")
        return await task

    assert asyncio.run(main()) == "abc"
    assert "".join(heard) == "a!bc"


def test_an_event_loop_wakes_a_sleeper_and_serves_a_second_loop_too():
    scheduler = EventLoopScheduler()

    def work():
        yield 0.01
        yield scheduler.in_thread(lambda: None)
        return "awake"

    async def main():
        async with asyncio.timeout(10):
            return await scheduler.start(work())

    assert [asyncio.run(main()) for _ in range(2)] == ["awake", "awake"]
