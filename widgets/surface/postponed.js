// Work that can wait until the board is repainted. What is mostly off the screen waits for a lull, so that it never
// delays a click.

const DELAY = { seen: 120, unseen: 1500 };
const ENOUGH_TO_SEE = 0.35;

function postponed() {
  const jobs = new Map();
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio, intersectionRect } of entries) {
        const job = jobs.get(target);
        if (!job) continue;
        job.seen = intersectionRatio >= ENOUGH_TO_SEE || intersectionRect.height > innerHeight / 3;
        if (job.seen && job.timer) run(target, job.work);
      }
    },
    { threshold: [0, 0.1, 0.2, ENOUGH_TO_SEE] },
  );

  function run(element, work) {
    if (!jobs.has(element)) {
      for (const [old, { timer }] of jobs) if (!old.isConnected && !timer) forget(old);
      jobs.set(element, {});
      sight.observe(element);
    }
    const job = Object.assign(jobs.get(element), { work });
    // Bots may move for minutes without a lull, so what is in view keeps the time that it already has.
    if (job.timer && job.hurried) return;
    clearTimeout(job.timer);
    job.hurried = job.seen;
    job.timer = setTimeout(() => {
      job.timer = null;
      job.work();
    }, job.seen ? DELAY.seen : DELAY.unseen);
  }

  function forget(element) {
    clearTimeout(jobs.get(element).timer);
    jobs.delete(element);
    sight.unobserve(element);
  }

  return { run, dispose: () => [...jobs.keys()].forEach(forget) };
}
