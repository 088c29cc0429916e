"""One layout for each kind of picture. A layout decides where every graphic goes, and touches no pixels."""
