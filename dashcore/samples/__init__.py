"""What flows through the product: pages, shapes, ink, and samples with their classes."""
