software-deployment-method: conda
