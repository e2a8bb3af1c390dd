"""Results as text and files. Views round and escape; they compute no scores."""
