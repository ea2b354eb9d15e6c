# The smallest example inputs. Not `config:`, which any --config would replace whole.
configfile: params.yaml
