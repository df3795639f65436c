"""The app: a Streamlit page that hosts the code in `web/`, and the routes that code reads from."""
