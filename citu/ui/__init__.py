"""The app: a Streamlit component that hosts the code in `web/`, and the routes that code reads from."""
