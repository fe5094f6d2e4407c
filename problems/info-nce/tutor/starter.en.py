class InfoNCE:
    def __init__(self, log_scale):
        self.log_scale = log_scale

    def forward(self, images, texts):
        """images and texts: (n, d). Returns the loss."""

    def backward(self):
        """Returns d_images: (n, d), d_texts: (n, d) and the scalar d_log_scale."""
