//! Pools and their gradients.

use relit_numerics::{Window, patches, pool};

use super::*;

impl Sliding {
    /// Windows of these sizes, one for each axis of an image.
    pub fn windows(&self, image: &[i64], sizes: &[i64]) -> Option<Vec<Window>> {
        require(sizes.len() == image.len())?;
        sizes.iter().enumerate().map(|(axis, &size)| self.window(image, axis, size)).collect()
    }

    pub fn max_pool(&self, x: &Tensor, sizes: Vec<i64>) -> Output {
        pool(x, BinaryOp::Max, &self.windows(x.shape(), &sizes)?, &BinaryOp::Max.identity(x.element())?)
    }

    /// Padding does not count.
    pub fn average_pool(&self, x: &Tensor, sizes: Vec<i64>) -> Output {
        let windows = self.windows(x.shape(), &sizes)?;
        widened(x, |x| {
            let sums = pool(x, BinaryOp::Add, &windows, &x.element().of_i64(0))?;
            sums.binary(BinaryOp::Div, &coverage(x.shape(), &windows, x.element())?)
        })
    }

    /// The positions that each window reads, along one last dimension. Padding has -1.
    fn sources(&self, image: &[i64], sizes: &[i64]) -> Output {
        flat_patches(&positions(image)?, &self.windows(image, sizes)?, &Element::I64.of_i64(-1))
    }

    pub fn average_pool_gradient(&self, image: Vec<i64>, sizes: Vec<i64>, gradient: &Tensor) -> Output {
        let (sources, windows) = (self.sources(&image, &sizes)?, self.windows(&image, &sizes)?);
        let shares = gradient.binary(BinaryOp::Div, &coverage(&image, &windows, gradient.element())?)?;
        add_at(&image, &sources, &expand_dims(shares, -1)?.broadcast_to(sources.shape())?)
    }

    /// The position of the first maximum of each window.
    fn winners(&self, x: &Tensor, sizes: &[i64]) -> Output {
        let values = flat_patches(x, &self.windows(x.shape(), sizes)?, &BinaryOp::Max.identity(x.element())?)?;
        let taps = relit_numerics::arg_best(&values, x.rank(), BinaryOp::Max)?;
        self.sources(x.shape(), sizes)?.gather(&taps, x.rank(), x.rank())
    }

    pub fn max_pool_gradient(&self, x: &Tensor, sizes: Vec<i64>, gradient: &Tensor) -> Output {
        add_at(x.shape(), &self.winners(x, &sizes)?, gradient)
    }

    pub fn max_pool_second_gradient(&self, x: &Tensor, sizes: Vec<i64>, gradient: &Tensor) -> Output {
        gradient.borrowed().reshape(&[x.len() as i64])?.gather(&self.winners(x, &sizes)?, 0, 0)
    }

    /// Grayscale dilation: the greatest sum of a pixel and its tap of `filter`.
    pub fn dilation(&self, x: &Tensor, filter: &Tensor) -> Output {
        let (&[height, width, depth], least) = (filter.shape().as_array()?, BinaryOp::Max.identity(x.element())?);
        let pixels = flat_patches(x, &self.windows(x.shape(), &[1, height, width, 1])?, &least)?;
        let taps = filter.transpose(&[2, 0, 1])?.reshape(&[depth, height * width])?;
        // The least integer would wrap around.
        let is_padding = pixels.compare(Predicate::Eq, &Tensor::scalar(&least)?)?;
        is_padding.select(&pixels, &pixels.binary(BinaryOp::Add, &taps)?)?.reduce(BinaryOp::Max, &[4], false)
    }

    /// The pixels under each window, one after another along the channels.
    pub fn image_patches(&self, x: &Tensor, sizes: Vec<i64>) -> Output {
        let all = flat_patches(x, &self.windows(x.shape(), &sizes)?, &x.element().of_i64(0))?;
        let &[batch, rows, columns, channels, taps] = all.shape() else { return None };
        relit_numerics::transposed(&all)?.reshape(&[batch, rows, columns, taps * channels])
    }
}

fn flat_patches(x: &Tensor, windows: &[Window], padding: &Scalar) -> Output {
    let all = patches(x, windows, padding)?;
    let (places, window) = all.shape().split_at(x.rank());
    let shape = [places, &[shape::element_count(window)? as i64]].concat();
    all.reshape(&shape)
}

/// How many elements of an image each window covers, in a shape that broadcasts against the pool's result.
fn coverage(image: &[i64], windows: &[Window], element: Element) -> Output {
    let extents = image.iter().zip(windows).map(|(&size, &window)| if window == Window::new(1) { 1 } else { size });
    pool(&Tensor::splat(&extents.collect::<Vec<_>>(), &element.of_i64(1))?, BinaryOp::Add, windows, &element.of_i64(0))
}
