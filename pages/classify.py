import streamlit as st

from dashcore.charts import features, samples, scores
from dashcore.recognition.builtin import builtin_model
from dashcore.shape import as_shape
from dashcore.ui import picker, show

show.heading("Classify", "Give it an ellipse, a triangle, a quadrilateral or a pentagon, filled or as an outline.")
controls, results = st.columns([2, 3], gap="large")
with controls:
    sample = picker.pick_sample(default="Sketched triangle")
with results, show.problems():
    if sample is not None:
        shape, model = as_shape(sample), builtin_model("geometric")
        [prediction] = model.classify([shape])
        show.verdict(f"{prediction.label}, with {prediction.confidence:.0%} confidence")
        show.chart(scores.probabilities(prediction.probabilities), "classes", "Confidence in each class")
        show.chart(samples.mask_and_outline(shape), "mask", "The mask and outline")
        show.chart(features.on_shape(model.recipe.features, shape), "spectrum", "Rings and wedges on the spectrum")
