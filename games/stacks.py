"""The card-stack history projection."""


def project(before, after, texts):
    pass
