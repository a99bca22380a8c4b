//! The Adam optimiser, without bias correction. Both networks are trained with it.

/// The weight of a new gradient in the running mean of the gradient: 1 - beta1.
const MEAN_RATE: f32 = 0.1;
/// The weight of a new gradient in the running mean of the squared gradient: 1 - beta2.
const SQUARE_RATE: f32 = 0.01;

/// Adam's settings. The caller stores the two running means of each parameter.
#[derive(Clone, Copy)]
pub struct Adam {
    /// The amount added to the root of the mean squared gradient before dividing by that root.
    pub epsilon: f32,
    /// The value that both running means decay to when the gradient is zero. A tiny positive
    /// value stops them from becoming denormal numbers, which are slow.
    pub floor: f32,
}

impl Adam {
    /// Updates one parameter's running means of the gradient (`mean`) and of the squared gradient
    /// (`square`). Returns the amount to subtract from the parameter at the learning rate `rate`.
    #[inline(always)]
    pub fn step(self, gradient: f32, mean: &mut f32, square: &mut f32, rate: f32) -> f32 {
        *mean += MEAN_RATE * (gradient + self.floor - *mean);
        *square += SQUARE_RATE * (gradient * gradient + self.floor - *square);
        rate * *mean / (square.sqrt() + self.epsilon)
    }
}
