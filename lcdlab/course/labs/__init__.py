"""The labs, in which students run experiments of their own. Each is a folder, as a lesson is.

The modules beside those folders are what the labs' checks share.
"""
