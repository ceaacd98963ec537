"""Scripts that fit the product's weights and limits again, from a folder of data laid out as docs/results.md says."""
