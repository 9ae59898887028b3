//! The driver of lists: tasks in parallel, their results in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Weak};

type Work<Task, Output> = dyn Fn(Task) -> Output + Send + Sync;

/// Maps a lazy sequence of tasks on the caller's pool.
///
/// Only the consumer starts tasks, a fixed window ahead of what it has taken. So no worker ever
/// waits, a slow consumer bounds the memory, and dropping the stream ends the work.
pub(crate) struct Stream<Task, Output> {
    tasks: Box<dyn Iterator<Item = Task> + Send>,
    work: Arc<Work<Task, Output>>,
    started: VecDeque<Receiver<Output>>,
}

impl<Task, Output> Stream<Task, Output> {
    pub fn new(
        tasks: impl Iterator<Item = Task> + Send + 'static,
        work: impl Fn(Task) -> Output + Send + Sync + 'static,
    ) -> Self {
        Self { tasks: Box::new(tasks.fuse()), work: Arc::new(work), started: VecDeque::new() }
    }
}

impl<Task: Send + 'static, Output: Send + 'static> Iterator for Stream<Task, Output> {
    type Item = Output;

    fn next(&mut self) -> Option<Output> {
        let window = (4 * rayon::current_num_threads()).clamp(32, 1024);
        for task in self.tasks.by_ref().take(window.saturating_sub(self.started.len())) {
            let (sender, receiver) = mpsc::sync_channel(1);
            let work: Weak<_> = Arc::downgrade(&self.work);
            rayon::spawn_fifo(move || {
                if let Some(work) = work.upgrade() {
                    // This fails only if the stream is gone, and nobody wants the output.
                    let _ = sender.send(work(task));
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
