software-deployment-method: apptainer
# The Snakefile lists the folders of the inputs and results in this variable.
apptainer-args: ' --bind "$TWINFLOW_MOUNTS"'
