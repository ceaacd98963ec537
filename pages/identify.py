from dashcore.ui import show

show.heading("Writers", "")
