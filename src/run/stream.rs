//! The driver of lists: tasks in parallel, their results in order.

use std::any::Any;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

const WIDEST_WINDOW: usize = 1024;

/// Outputs travel with their type erased, so that the channels are compiled only once.
type Parcel = Box<dyn Any + Send>;
type Job = Box<dyn FnOnce() -> Parcel + Send>;

/// Maps a lazy sequence of tasks on the caller's pool.
///
/// Only the consumer starts tasks, a fixed window ahead of what it has taken. So no worker ever
/// waits, a slow consumer bounds the memory, and dropping the stream ends the work.
pub(crate) struct Stream<Output> {
    queue: Queue,
    output: PhantomData<fn() -> Output>,
}

impl<Output: Send + 'static> Stream<Output> {
    pub fn new<Task: Send + 'static>(
        tasks: impl Iterator<Item = Task> + Send + 'static,
        work: impl Fn(Task) -> Output + Send + Sync + 'static,
    ) -> Self {
        let work = Arc::new(work);
        let jobs = tasks.fuse().map(move |task| {
            let work = work.clone();
            Box::new(move || Box::new(work(task)) as Parcel) as Job
        });
        let queue = Queue {
            jobs: Box::new(jobs),
            window: |threads| (4 * threads).max(32),
            started: VecDeque::new(),
            alive: Arc::new(()),
        };
        Self { queue, output: PhantomData }
    }

    /// Holds fewer outputs on many threads. That costs no time if the tasks are all of about one length.
    pub fn with_narrow_window(mut self) -> Self {
        self.queue.window = |threads| (threads + 8).max(32);
        self
    }
}

impl<Output: 'static> Iterator for Stream<Output> {
    type Item = Output;

    fn next(&mut self) -> Option<Output> {
        Some(*self.queue.next()?.downcast().expect("every job makes an output"))
    }
}

struct Queue {
    jobs: Box<dyn Iterator<Item = Job> + Send>,
    /// How many jobs may be started and not yet taken, on so many threads.
    window: fn(usize) -> usize,
    started: VecDeque<Receiver<Parcel>>,
    /// A job that outlives this is not done.
    alive: Arc<()>,
}

impl Queue {
    fn next(&mut self) -> Option<Parcel> {
        let window = (self.window)(rayon::current_num_threads()).min(WIDEST_WINDOW);
        for job in self.jobs.by_ref().take(window.saturating_sub(self.started.len())) {
            let (sender, receiver) = mpsc::sync_channel(1);
            let alive = Arc::downgrade(&self.alive);
            rayon::spawn_fifo(move || {
                if alive.strong_count() > 0 {
                    // This fails only if the stream is gone, and nobody wants the output.
                    let _ = sender.send(job());
                }
            });
            self.started.push_back(receiver);
        }
        let receiver = self.started.pop_front()?;
        loop {
            match receiver.try_recv() {
                // A consumer that is itself on the pool may be its only thread, so it helps.
                Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                Ok(output) => return Some(output),
                Err(_) => return Some(receiver.recv().expect("every task sends its output")),
            }
        }
    }
}
