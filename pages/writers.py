import streamlit as st

from dashcore.ui import show

show.heading("Writers", "")
