project = "Cluster guide"
html_static_path = ["_static"]
html_js_files = [("mpiconf/mpiconf-wizard.js", {"type": "module"})]
html_theme_options = {"navigation_with_keys": True}
