//! When things glide from one screen to the next.

use super::diagram::moving_shapes;
use super::view::Screen;

/// Long enough to follow, and short enough not to wait for.
pub(super) const GLIDE_MS: u64 = 320;
/// More shapes than this on the move at once is a bulk change, which nobody could follow.
const MOST_MOVING_SHAPES: usize = 120;

#[derive(Default)]
pub(super) struct Motion {
    /// The screen as it is, or will be, at rest.
    resting: Option<Screen>,
    glide: Option<Glide>,
    /// Changes that come before this time are a flood, and do not glide.
    busy_until_ms: u64,
}

struct Glide {
    from: Screen,
    began_ms: u64,
    duration_ms: u64,
}

impl Motion {
    /// Makes `next` the screen to show. If it is of another moment, things glide for `duration_ms`.
    pub fn head_for(&mut self, next: Screen, now_ms: u64, duration_ms: u64) {
        self.glide.take_if(|glide| {
            glide.began_ms + glide.duration_ms <= now_ms || glide.from.size != next.size
        });
        let earlier = self
            .resting
            .take()
            .filter(|earlier| earlier.cue != next.cue && earlier.size == next.size);
        if let Some(from) = earlier.filter(|_| duration_ms > 0) {
            let moving: usize = next
                .pairs_with(&from)
                .map(|(old, new)| moving_shapes(&old.picture.diagram, &new.picture.diagram))
                .sum();
            if moving > 0 {
                let is_calm = now_ms >= self.busy_until_ms && moving <= MOST_MOVING_SHAPES;
                self.glide = is_calm.then_some(Glide { from, began_ms: now_ms, duration_ms });
                self.busy_until_ms = now_ms + duration_ms;
            }
        }
        self.resting = Some(next);
    }

    /// Ends any glide at once. What the key press itself changes may glide.
    pub fn finish(&mut self) {
        (self.glide, self.busy_until_ms) = (None, 0);
    }

    pub fn is_moving(&self) -> bool {
        self.glide.is_some()
    }

    pub fn resting(&self) -> Option<&Screen> {
        self.resting.as_ref()
    }

    /// The screen that things come from, and how far they have got.
    pub fn under_way(&self, now_ms: u64) -> Option<(&Screen, f32)> {
        let glide = self.glide.as_ref()?;
        Some((&glide.from, eased(now_ms.saturating_sub(glide.began_ms), glide.duration_ms)))
    }
}

/// How far a glide has got. It is slow at both ends, as things that have weight move.
pub(super) fn eased(elapsed_ms: u64, duration_ms: u64) -> f32 {
    let time = (elapsed_ms as f32 / duration_ms as f32).min(1.0);
    time * time * (3.0 - 2.0 * time)
}
