class InfoNCE:
    def __init__(self, log_scale):
        self.log_scale = log_scale

    def forward(self, images, texts):
        """images 和 texts: (n, d)。返回损失。"""

    def backward(self):
        """返回 d_images: (n, d)、d_texts: (n, d) 和标量 d_log_scale。"""
