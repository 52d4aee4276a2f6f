"""The algorithms. Each takes an oracle and returns a `Fit`; `lecture_lib.loop` does the rest.

::

    Source                                            Module                Lesson
    The linear program; the perceptron                noiseless             01
    Averaging, the hinge, logistic regression         one_shot              01, 04
    Any loss in the plane                             circle                01, 09
    Awasthi, Balcan, Long (2014), Theorem 19          agnostic              04
    Kalai, Klivans, Mansour, Servedio, Theorem 4      polynomial            05
    Algorithm 1                                       massart               06
    Algorithms 3 and 5                                sparse_agnostic       07
    Plan and Vershynin; BIHT; Zhang (2018)            sensing               07
    Algorithm 2                                       sparse_massart        08
    Soft outlier removal                              malicious, spectral   10
    Kearns and Li; pair and spectral removal          malicious_baselines   10
    Daniely (2015); Diakonikolas, Kane, Stewart       daniely, chow         11
    Blum, Frieze, Kannan, Vempala                     bfkv                  12
    Yan and Zhang; Zhang, Liang, Charikar             active_perceptron, langevin   12
    Diakonikolas, Kontonis, Tzamos, Zarifis           sigmoid_sgd, sigmoid  12
    Chen, Koehler, Moitra, Yau                        filtertron            12
"""
