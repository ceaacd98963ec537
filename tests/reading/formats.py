"""The same two strokes, (1, 2) to (3, 5) and (6, 9) to (10, 14), in each pen format."""

PEN_FILES = {
    "SVC2004 task 1": "4\n1 -2 100 0\n3 -5 110 1\n6 -9 120 0\n10 -14 130 3\n",
    "SVC2004 task 2": "4\r\n1 -2 100 0 900 450 7\r\n3 -5 110 1 900 450 8\r\n6 -9 120 0 900 450 7\r\n10 -14 130 1 900 450 8\r\n",
    "tablet": "6\n1 -2 0 1 900 450 7\n3 -5 0.01 1 900 450 8\n4 4 0.015 0 900 450 0\n6 -9 0.02 1 900 450 7\n10 -14 0.03 1 900 450 8",
    "hwr": "NISDCC-001 5\n\t1 -2 7 900 450\n\t3 -5 8 900 450\n\t4 4 -1 0 0\n\t6 -9 7 900 450\n\t10 -14 8 900 450\n",
    "txyp": "T\tX\tY\tP\n!TRIAL_LABELS a b\n0\t1\t2\t7\t\n10\t3\t5\t8\t\n15\t4\t4\t0\t\n20\t6\t9\t7\t\n30\t10\t14\t8\t\n",
    "InkML": '<ink xmlns="http://www.w3.org/2003/InkML"><trace>1 2, 3 5</trace><trace type="penUp">4 4</trace><trace>6 9,10 14,</trace></ink>',
    "InkML, prefixed and reordered": """<?xml version="1.0"?><i:ink xmlns:i="http://www.w3.org/2003/InkML">
        <i:definitions><i:context xml:id="other"><i:traceFormat><i:channel name="X"/><i:channel name="Y"/></i:traceFormat>
        </i:context><i:context xml:id="c"><i:traceFormat>
        <i:channel name="T" units="ms"/><i:channel name="Y"/><i:channel name="X"/></i:traceFormat></i:context></i:definitions>
        <i:traceGroup contextRef="#c"><i:traceGroup><i:trace>0 2 1,'10'3'2</i:trace></i:traceGroup>
        <i:trace>20 9 6,30 14 10</i:trace></i:traceGroup></i:ink>""",
    "InkML, continued and with a tip switch": """<ink><traceFormat><channel name="X"/><channel name="Y"/>
        <channel name="T"/><channel name="S" type="boolean"/></traceFormat>
        <trace xml:id="a" continuation="begin" type="indeterminate">1 2 0 T</trace>
        <trace priorRef="#a" continuation="end" type="indeterminate">3 5 10 T,4 4 15 F,6 9 20 T,10 14 30 T</trace></ink>""",
    "InkML, seconds with offsets": """<ink><traceFormat><channel name="X"/><channel name="Y"/><channel name="T" units="s"/>
        </traceFormat><trace>1 2 0,3 5 0.01</trace><trace timeOffset="20">6 9 0,10 14 0.01</trace></ink>""",
    "UNIPEN": ".VERSION 1.0\n.COORD X Y T\n.PEN_DOWN\n1 -2 0\n3 -5 10\n.PEN_UP\n4 4 15\n.PEN_DOWN\n6 -9 20\n10 -14 30\n.PEN_UP\n",
    "signature_pad": """[{"penColor": "black", "points": [{"x": 1, "y": 2, "time": 1637131731000, "pressure": 0},
        {"x": 3, "y": 5, "time": 1637131731010, "pressure": 0}]}, {"points": [{"x": 6, "y": 9, "time": 1637131731020,
        "pressure": 0}, {"x": 10, "y": 14, "time": 1637131731030, "pressure": 0}]}]""",
    "columns": """{"meta": {"ranges": {"x": [0, 99], "y": [0, 99]}}, "data": {"x": [1, 3, 4, 6, 10], "y": [2, 5, 4, 9, 14],
        "time": [0, 0.01, 0.015, 0.02, 0.03], "button": [-1, -1, -1, -1, -1], "buttons": [1, 1, 0, 1, 1]}}""",
    "columns, with a side button": """{"x": [1, 3, 4, 6, 10], "y": [2, 5, 4, 9, 14], "time": [0, 10, 15, 20, 30],
        "buttons": [1, 3, 2.0, 1, 1]}""",
    "Quick Draw": '{"word": "zigzag", "drawing": [[[1, 3], [2, 5]], [[6, 10], [9, 14]]]}\n',
    "pairs": "[[[1, 2], [3, 5]], [[6, 9], [10, 14]]]",
    "SVG": """<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd"><svg xmlns="http://www.w3.org/2000/svg">
        <path d="M1 2l2 3" stroke="black"/><g transform="translate(6 9)"><polyline points="0,0 4,5" style="fill:none;stroke:red"/></g></svg>""",
}
